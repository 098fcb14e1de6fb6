"""A folder for each thing that Boxcars does. `cogs/features.py` lists them."""
