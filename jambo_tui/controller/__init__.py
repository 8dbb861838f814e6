"""The table's controller: what is selected and asked, and how input becomes moves. No Textual."""
