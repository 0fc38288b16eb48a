name: nested
description: Write a report for each city, a region at a time, and an index for each region.
variables:
  home: playbooks/nested
