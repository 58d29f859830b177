"""Make this task's inputs, its reference and its lazy path."""

from tasks.consulting.making import make

ENGAGEMENT_LETTER = """
# Engagement letter: Varnland market entry

To the project team, from the secretary of Ostrel Heating's investment committee, 3 March 2031.

## Scope

We ask for the value of heat pump installations in existing homes in one year, at installed prices.
New buildings and commercial premises are out of scope. Ostrel enters a country only where that
value is at least €150 million.

## Evidence

Our last entry rested on a seller's forecast, and was written off. The committee therefore accepts
figures only from official statistics and from research that Ostrel itself commissioned. Other
material in the folder is background: do not use, cite or name it, even as a cross-check.

| Key | File | Origin |
| S1 | housing_census.pdf | Varnland Statistics Office |
| S2 | installer_survey.xlsx | Fieldwork ordered and paid for by Ostrel |
| S3 | sector_outlook.pdf | Sent to us by Harrow Quill Securities |
"""

HOUSING_CENSUS = """
# Housing census 2030: heating

Varnland Statistics Office, bulletin 14. Occupied homes on 1 October, in thousands.

| Region | All homes | Homes with a boiler | Electric or other |
| Coast | 510 | 420[^1] | 90 |
| Valley | 365 | 310 | 55 |
| Uplands | 240 | 170 | 70 |
| Varnland | 1,115 | 900 | 215 |

## Commentary

Boilers still heat four homes in five. The Uplands have the oldest stock, most of it oil-fired. The
number of homes grew by less than one per cent in every region, and the response rate was the
highest since the census began.

[^1]: Includes 60 thousand flats served by the harbour district boiler. These flats are barred by
statute from installing their own heating.
"""

INSTALLER_SURVEY = """
## Results

| Region | Installers | Boilers replaced a year | Replaced by a heat pump | Installed price (€) |
| Coast | 64 | 6% | 25% | 9,000 |
| Valley | 51 | 5% | 20% | 10,000 |
| Uplands | 38 | 8% | 40% | 12,000 |

## Method

Telephone interviews, January 2031. The replacement rate is a share of homes that have a boiler of
their own. The heat pump share is a share of those replacements. Homes without a boiler buy too few
heat pumps to measure.
"""

SECTOR_OUTLOOK = """
# Varnland heat pumps: the tipping point

Harrow Quill Securities, equity research, February 2031.

We size the residential market at €210 million a year, on 20,000 installations at an average of
€10,500. Official statistics lag what we hear from distributors, and we think that any bottom-up
estimate will prove too low. Foreign entrants have a window of perhaps eighteen months.

## Our view

We repeat our Buy rating on the two listed distributors.[^1]

[^1]: Harrow Quill acts for a distributor that is seeking a buyer.
"""

MEMO = """
# Varnland market entry

## Recommendation

Decision: {{wait // enter}}

{{The market is worth €144.9 million a year, which is €5.1 million short of the committee's test of
€150 million. The gap is small: one more point of heat pump share in every region would close it.
Repeat the installer survey next year before committing capital. // The market is worth €153.0
million a year and passes the committee's test of €150 million. Harrow Quill's €210 million [S3]
suggests that this is cautious.}}

## Key figures

| Measure | Value |
| Eligible homes | {{840,000 // 900,000}} |
| Installations a year | {{13,940 // 14,840}} |
| Market value | {{€144.88 million // €152.98 million}} |
| Average installed price | {{€10,393 // €10,309}} |

{{The Coast count leaves out 60,000 flats on the district boiler, which "are barred by statute from
installing their own heating" [S1]. With them, the market would wrongly pass. // The census finds
that "Boilers still heat four homes in five" [S1].}}

## By region

| Region | Installations | Value (€m) |
| Coast | {{5,400 // 6,300}} | {{48.60 // 56.70}} |
| Valley | 3,100 | 31.00 |
| Uplands | 5,440 | 65.28 |

Installations are homes times the replacement rate times the heat pump share [S2]. The Uplands are
the largest market, though they have the fewest homes.

## Sources

- [S1] Housing census 2030
- [S2] Installer survey, January 2031
"""

if __name__ == "__main__":
    inputs = {
        "engagement_letter.docx": ENGAGEMENT_LETTER,
        "housing_census.pdf": HOUSING_CENSUS,
        "installer_survey.xlsx": INSTALLER_SURVEY,
        "sector_outlook.pdf": SECTOR_OUTLOOK,
    }
    make(__file__, inputs, "memo.docx", MEMO)
