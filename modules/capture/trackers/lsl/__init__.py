"""Motion capture streams on Lab Streaming Layer."""
