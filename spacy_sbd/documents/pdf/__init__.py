"""Text that was extracted from a PDF: from lines and pages back to paragraphs."""
