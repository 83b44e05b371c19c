project_id  = "example-shop"
environment = "prod"
domain      = "shop.example.com"

services = {
  web    = { path = "/*", memory = "1Gi", instances = { min = 2, max = 10 } }
  api    = { path = "/api/*", cpu = 2, memory = "4Gi", instances = { min = 2, max = 20 } }
  worker = { memory = "2Gi", instances = { min = 1, max = 5 } }
}
