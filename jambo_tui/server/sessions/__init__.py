"""Running an app for each visitor, from login to logout."""
