"""Tell voices apart."""
