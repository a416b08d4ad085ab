"""What runs beside a crawl: leases, the verdict, throttling."""
