"""The books at a table: a channel's rules, monsters by name, one's own monsters, and spells as rolls."""
