"""What people call places, beyond the names in the data. Those in capitals are read as codes."""

COUNTRIES = {
    "AE": "uae, emirates, VAE, EAU",
    "BA": "bosnia, bih",
    "CD": "DRC, DR congo, democratic republic of congo",
    "CG": "congo",
    "CI": "ivory coast",
    "CN": "PRC, mainland china, china mainland, greater china, 中國",
    "CZ": "czech, czech rep, tschechische republik",
    "DE": "GER, BRD, deutschlandweit, bundesweit",
    "GB": "uk, great britain, britain, großbritannien, grande-bretagne, gran bretaña,"
    " groot-brittannië, gran bretagna",
    "HK": "hongkong, hksar, 香港",
    "IE": "republic of ireland",
    "KR": "korea, republic of korea, korea republic of, korea south, s korea, 한국",
    "MO": "macau, 澳門, 澳门",
    "NL": "holland, the netherlands, holanda, olanda",
    "SA": "KSA, saudi",
    "SZ": "swaziland",
    "TR": "turkey",
    "TW": "taiwan province of china",
    "US": "US, usa, u s a, the states, united state, unites states, EEUU, EE UU, EUA, CONUS",
}

# Each stands for whatever the name beside it means, in that country.
NAMES = {
    ("Atlanta", "US"): "ATL",
    ("Austin", "US"): "ATX",
    ("Bengaluru", "IN"): "BLR, banglore, bangaluru",
    ("Boston", "US"): "BOS",
    ("Brugge", "BE"): "bruges",
    ("Buenos Aires", "AR"): "CABA, capital federal",
    ("Chicago", "US"): "CHI, chicagoland",
    ("Frankfurt am Main", "DE"): "frankfurt, FFM, frankfurt a m, frankfurt main",
    ("Ho Chi Minh City", "VN"): "HCMC, HCM, ho chi minh",
    ("Kuala Lumpur", "MY"): "KL",
    ("London", "GB"): "LDN, LON",
    ("Los Angeles", "US"): "LA, LAX",
    ("Mexico City", "MX"): "cdmx, méxico DF",
    ("New York City", "US"): "nyc, new york",
    ("Newcastle upon Tyne", "GB"): "newcastle",
    ("North Rhine-Westphalia", "DE"): "nrw",
    ("Odesa", "UA"): "odessa",
    ("Portland", "US"): "PDX",
    ("Salt Lake City", "US"): "SLC",
    ("San Francisco", "US"): "sf, SFO, san fran",
    ("Seattle", "US"): "SEA",
    ("Tel Aviv", "IL"): "TLV",
    ("Toronto", "CA"): "TOR",
}

# GeoNames calls most cities by their English names, but not these.
ENGLISH_NAMES = {
    "Brugge": "Bruges",
    "Donostia / San Sebastián": "San Sebastián",
    "Gent": "Ghent",
    "Hannover": "Hanover",
    "Köln": "Cologne",
    "Luzern": "Lucerne",
    "Montréal": "Montreal",
    "Petaẖ Tiqva": "Petah Tikva",
    "Québec": "Quebec City",
    "Sevilla": "Seville",
    "Zürich": "Zurich",
    "Århus": "Aarhus",
}
