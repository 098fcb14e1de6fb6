"""The replies about characters, a party and a rest."""
