"""What each call does, whichever transport it came by."""
