"""The fitness scenario: a coach, a student or a companion."""
