"""The connection to SQLite, its transactions and its files. Queries live beside the code that needs them."""
