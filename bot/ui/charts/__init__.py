"""Pictures, and the plain data that describes them."""
