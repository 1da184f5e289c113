"""A sheet as a PDF. Importing the modules here loads ReportLab."""
