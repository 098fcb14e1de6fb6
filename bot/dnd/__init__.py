"""D&D's fifth edition as pure functions: creatures, the readers, the books and the rules."""
