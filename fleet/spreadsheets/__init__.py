"""Bookings to and from CSV and XLSX files."""
