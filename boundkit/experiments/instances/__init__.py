"""Parameters that are spaces: at each setting, seek the instance that is worst for the bound."""
