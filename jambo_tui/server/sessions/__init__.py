"""Each visitor's stay, from login to farewell."""
