"""The kinds that are about a real game, and how tree kinds borrow their trees."""
