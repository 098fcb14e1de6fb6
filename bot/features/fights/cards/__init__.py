"""A fight's cards. Only `status_cards.py` ever writes a monster's hit points or armour class."""
