"""The only SQL outside migrations/. Queries are plain functions that `Database` runs in a transaction."""
