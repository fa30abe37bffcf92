"""What people play through: the terminal, the table page and hands-free play."""
