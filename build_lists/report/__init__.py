"""The page that tells what a build read and made."""
