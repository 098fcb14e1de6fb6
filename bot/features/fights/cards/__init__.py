"""A fight's cards. Only `numbers.py` ever writes a monster's hit points or armour class."""
