# What `dsh plugin add` puts into a profile. The row that `connect` writes has another id, so the two never clash.
- insert:
    - id: team-dashboard
      name: dsh-team-dashboard
