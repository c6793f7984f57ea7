"""What Tácek is measured against. Both take its routes for hands, and apply no rules."""
