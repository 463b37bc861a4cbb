"""What a teacher projects and prints, made from the chapters' own pages."""
