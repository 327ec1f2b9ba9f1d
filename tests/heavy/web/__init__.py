"""A package, so that its tests can share browsers and then close them."""
