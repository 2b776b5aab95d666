"""From a school platform's class list to the file of marks that goes back to it."""
