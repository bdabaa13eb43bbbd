"""The keeper, the dead, and the small things that they drop and throw."""
