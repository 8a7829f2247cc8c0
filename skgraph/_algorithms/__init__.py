"""The mathematics, on plain arrays. Input is checked before it gets here."""
