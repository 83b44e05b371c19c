# The AWS regions in the price book, each with the GCP regions for which it is the nearest.
# `same` lie in the same country (in the US, on the same side of it). `near` cross a border, so they are asked, not assumed.
# `edge` is CloudFront's price geography. `pair` is the second region of a multi-region database.
priced:
  us-east-1: { edge: united-states, pair: us-west-2, same: [us-east1, us-east4, us] }
  us-east-2:
    {
      edge: united-states,
      pair: us-west-2,
      same: [us-central1, us-east5, us-south1, nam4],
      near: [northamerica-south1],
    }
  us-west-1: { edge: united-states, pair: us-east-2, same: [us-west2, us-west4] }
  us-west-2: { edge: united-states, pair: us-east-2, same: [us-west1, us-west3] }
  ca-central-1: { edge: canada, pair: us-east-2, same: [northamerica-northeast1, northamerica-northeast2] }
  sa-east-1: { edge: south-america, pair: us-east-1, same: [southamerica-east1], near: [southamerica-west1] }
  eu-west-1: { edge: eu, pair: eu-central-1, same: [eu], near: [europe-west1, africa-south1] }
  eu-west-2: { edge: eu, pair: eu-west-1, same: [europe-west2] }
  eu-west-3: { edge: eu, pair: eu-central-1, same: [europe-west9], near: [europe-southwest1] }
  eu-central-1:
    edge: eu
    pair: eu-west-1
    same: [europe-west3, europe-west10]
    near: [europe-west4, europe-west6, europe-west8, europe-west12, europe-central2, eur4, me-west1]
  eu-north-1: { edge: eu, pair: eu-central-1, same: [europe-north2], near: [europe-north1] }
  ap-south-1: { edge: india, pair: ap-southeast-1, same: [asia-south1, asia-south2], near: [me-central1, me-central2] }
  ap-southeast-1:
    { edge: asia-pacific, pair: ap-southeast-2, same: [asia-southeast1], near: [asia-southeast2, asia-east2, asia] }
  ap-southeast-2: { edge: australia, pair: ap-southeast-1, same: [australia-southeast1, australia-southeast2] }
  ap-northeast-1:
    { edge: japan, pair: ap-northeast-2, same: [asia-northeast1, asia-northeast2, asia1], near: [asia-east1] }
  ap-northeast-2: { edge: asia-pacific, pair: ap-northeast-1, same: [asia-northeast3] }

# Regions that may be chosen, with every rate borrowed. From AWS's list of locations, 2026-08-11:
# https://github.com/ybastide/cloud-pricing/blob/c208253d17e03959cd763c59f524cdfdfd6e0252/fixtures/aws/locations.json
others:
  [
    af-south-1,
    ap-east-1,
    ap-east-2,
    ap-northeast-3,
    ap-south-2,
    ap-southeast-3,
    ap-southeast-4,
    ap-southeast-5,
    ap-southeast-6,
    ap-southeast-7,
    ca-west-1,
    eu-central-2,
    eu-south-1,
    eu-south-2,
    eusc-de-east-1,
    il-central-1,
    me-central-1,
    me-south-1,
    mx-central-1,
    us-gov-east-1,
    us-gov-west-1,
  ]
