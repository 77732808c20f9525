"""Building the phrase file that lies beside a language's lists."""
