"""What goes on between friends on any screen: who is there, invitations, moves to deliver."""
