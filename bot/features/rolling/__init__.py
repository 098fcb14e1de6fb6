"""`/roll`, trays and saved rolls."""
