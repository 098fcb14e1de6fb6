"""What a person does in a fight, one transaction a function."""
