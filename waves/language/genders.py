"""The genders that a person's name and the words around it can show."""

GENDERS = MALE, FEMALE = "male", "female"
