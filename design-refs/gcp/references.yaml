# Attributes that name another resource, and its possible types. People type the name as often as they refer to it.
names:
  network: [compute_network]
  private_network: [compute_network]
  authorized_network: [compute_network]
  subnetwork: [compute_subnetwork]
  router: [compute_router]
  instance: [sql_database_instance, spanner_instance]
  master_instance_name: [sql_database_instance]
  cluster: [container_cluster]
  instance_template: [compute_instance_template, compute_region_instance_template]
  service: [cloud_run_v2_service, cloud_run_service]
  function: [cloudfunctions2_function, cloudfunctions_function]
  topic: [pubsub_topic]
  bucket: [storage_bucket]
  managed_zone: [dns_managed_zone]
  member: [service_account]
  members: [service_account]
  service_account: [service_account]
  service_account_email: [service_account]
  service_account_name: [service_account]
  service_account.email: [service_account]
  source_service_accounts: [service_account]
  target_service_accounts: [service_account]
  secret: [secret_manager_secret, secret_manager_regional_secret]
  secret_id: [secret_manager_secret, secret_manager_regional_secret]
  secret_key_ref.name: [secret_manager_secret]
  subscription: [pubsub_subscription]
  topic_name: [pubsub_topic]
  pubsub_topic: [pubsub_topic]
  dead_letter_topic: [pubsub_topic]
  event_trigger.resource: [pubsub_topic, storage_bucket]
  bucket_name: [storage_bucket]
  repository: [artifact_registry_repository]
  cloud_function: [cloudfunctions2_function, cloudfunctions_function]
  route_name: [cloud_run_v2_service, cloud_run_service]
  connector: [vpc_access_connector]
  vpc_connector: [vpc_access_connector]
  subnet.name: [compute_subnetwork]
  security_policy: [compute_security_policy, compute_region_security_policy]
  instance_group_manager: [compute_instance_group_manager]
  region_instance_group_manager: [compute_region_instance_group_manager]

# The types that a full name such as projects/P/topics/NAME may be of, in any attribute or environment variable.
collections:
  topics: [pubsub_topic]
  subscriptions: [pubsub_subscription]
  queues: [cloud_tasks_queue]
  secrets: [secret_manager_secret]
  jobs: [cloud_run_v2_job]
  workflows: [workflows_workflow]
  cryptoKeys: [kms_crypto_key]

# The types that an environment variable may name, by a word in its own name.
variables:
  bucket: [storage_bucket]
  topic: [pubsub_topic]
  subscription: [pubsub_subscription]
  queue: [cloud_tasks_queue]

# An edge is typed by the category (resource-types.yaml) of where it starts, or else of where it ends.
from:
  access: access_control
  dns: dns_resolution
  orchestration: orchestration
to:
  database: data_dependency
  analytics: data_dependency
  cache: cache_dependency
  messaging: publishes_to
  storage: reads_from
  registry: reads_from
  network: network_membership
  edge: network_path
  identity: identity_binding
  encryption: encryption
  dns: dns_resolution

# What an attribute of a resource is to the workload whose setting holds it. `hostname` is the host in a service's URL.
# A setting that holds any other attribute is asked for.
aspects:
  - types: [cloud_run_service, cloud_run_v2_service, cloudfunctions_function, cloudfunctions2_function]
    attributes: { hostname: host }
  - types: [sql_database_instance, alloydb_instance]
    attributes:
      {
        connection_name: connection,
        private_ip_address: host,
        public_ip_address: host,
        first_ip_address: host,
        ip_address: host,
        dns_name: host,
      }
  - types: [redis_instance, redis_cluster, memcache_instance, memorystore_instance]
    attributes: { host: host, address: host, ip_address: host, port: port }
  - types: [service_account]
    attributes: { email: name }
  - types: [storage_bucket]
    attributes: { name: name, id: name, url: uri }
  - types:
      [
        pubsub_topic,
        pubsub_subscription,
        cloud_tasks_queue,
        secret_manager_secret,
        secret_manager_regional_secret,
        secret_manager_secret_version,
        kms_crypto_key,
        workflows_workflow,
        firestore_database,
      ]
    attributes: { name: name, id: name, secret_id: name }
