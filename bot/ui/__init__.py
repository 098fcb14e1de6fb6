"""Cards, taps, formats and charts, for Discord and the terminal alike. No I/O, clock or dice mathematics."""
