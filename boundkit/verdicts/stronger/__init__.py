"""What a pass is worth: how many stronger forms of the bound the same data reject."""
