"""Running the course: building the notebooks, checking and grading homework, publishing."""
