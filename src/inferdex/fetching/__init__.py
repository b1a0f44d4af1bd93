"""`inferdex fetch`: the only part of Inferdex that uses the network."""
