"""Valuing moves by playing the game out many times, on common deals and with luck taken off."""
