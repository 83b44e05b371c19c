# What becomes of each attribute of a mapped or folded resource. The first row that applies decides, and an attribute
# with none is reported with the effect `unknown`. Types leave out `google_`. A name covers all that is under it, has no
# positions, and may hold `*`.
#
# carried      reaches the design or the Terraform. It applies only if a reader used the attribute, or it links resources
# irrelevant   does not matter on AWS, for the `reason`
# lost         is listed in not_carried with its `effect` and `advice`, unless it is false, 0 or in a disabled block
#
# A row may be limited: `when` to these values; `by` to a resource that became one of these services; `as` to one whose
# aws_config has this key; `to` to a link to a resource of one of these kinds, or that became one of these services.

# Containers and functions
- types: [cloud_run_service, cloud_run_v2_*]
  rows:
    - carried: ["*.limits", "*.node_selector", ingress, invoker_iam_disabled, "*.run.googleapis.com/ingress"]
    - carried: ["*scaling.min_instance_count", scaling.manual_instance_count, "*/minScale", template.task_count]
    - carried: ["*.cpu_idle", "*/cpu-throttling", "*.service_account*", scaling.scaling_mode]
    - { carried: ["*scaling.max_instance_count", "*/maxScale"], as: max_count }
    - { carried: [template.timeout, "*.spec.timeout_seconds"], as: ingress }
    - { carried: ["*.env", "*/cloudsql-instances", "*.cloud_sql_instance"], by: [fargate, lambda] }
    - { carried: ["*.image", "*.command", "*.args", "*.ports.container_port", "*.empty_dir"], by: [fargate] }
    - { carried: ["*.nfs.server"], by: [fargate], to: [efs] }
    - { carried: ["*.volume_mounts", "*.volumes.name"], by: [fargate] }
    - { carried: ["*.startup_probe", "*.liveness_probe"], as: startup_seconds, by: [fargate] }
    - { carried: ["*session_affinity", "*/sessionAffinity"], as: sticky_sessions }
    - { carried: ["*.ports.name"], as: protocol_version }
    - { irrelevant: ["*.ports.name"], when: [http1], reason: HTTP/1 is what a target group speaks. }
    - irrelevant: ["*.secret_key_ref.version", "*.secret_key_ref.key"]
      when: [latest]
      reason: ECS reads the latest.
    - irrelevant: [traffic.percent]
      when: [100]
      reason: &latest All traffic goes to the one revision that is moved.
    - { irrelevant: [traffic.type, traffic.latest_revision, "*.revision", autogenerate_revision_name], reason: *latest }
    - irrelevant: ["*.vpc_access", "*/vpc-access-*", "*/network-interfaces"]
      reason: A task runs inside the VPC, so it needs no connector.
    - irrelevant:
        [
          "*.startup_cpu_boost",
          "*/startup-cpu-boost",
          "*.execution_environment",
          "*/execution-environment",
          "*.cpu_idle",
        ]
      reason: A task has all its CPU all the time, on a full Linux kernel.
    - irrelevant: ["*.containers.name", "*metadata.name*", launch_stage, "*/launch-stage", "client*", "*/client-*"]
      reason: The attribute only tells Cloud Run's own tools what they are looking at.
    - { irrelevant: ["*.nfs.path"], reason: An EFS file system is mounted from its root. }
    - lost: ["*scaling.max_instance_count", "*/maxScale"]
      effect: cost
      advice: &uncapped Nothing caps the function's instances. Reserve concurrency for it if a database needs protecting.
    - lost: ["*.max_instance_request_concurrency", "*.container_concurrency"]
      effect: behaviour
      advice: &concurrency Nothing limits the requests in one instance. Limit them in the server if the code needs that.
    - lost: ["*.startup_probe", "*.liveness_probe"]
      effect: behaviour
      advice: Only a load balancer's HTTP or TCP check of the main port is written. Add a container health check for the rest.
    - lost: ["*.secret_key_ref.version"]
      effect: data
      advice: ECS reads a secret's latest value. Copy the pinned version.
    - { lost: ["*.volumes.*", "*.volume_mounts"], effect: data, advice: "Mount EFS, or have the code fetch the files." }
    - { lost: ["*.containers.depends_on"], effect: behaviour, advice: Order the task's containers with dependsOn. }
    - { lost: [traffic], effect: behaviour, advice: Split the traffic with weighted target groups. }
    - lost: ["*.max_retries", template.parallelism, template.template.timeout]
      effect: behaviour
      advice: ECS neither retries, paces nor times out a task. Start the job from Step Functions if it relies on that.
    - lost: ["*.containers.*"]
      effect: behaviour
      advice: The setting is not written for this target. Add it where the container is started.
    - { lost: [iap_enabled], effect: access, advice: &login Put an OIDC sign-in on the load balancer's listener. }
- types: [cloudfunctions_function, cloudfunctions2_function]
  rows:
    - carried:
        ["*available_*", "*min_instance*", "*ingress_settings", "*timeout*", "*runtime", "*service_account_email"]
    - { carried: ["*max_instance_count", max_instances], as: max_count }
    - carried: [environment_variables, service_config.environment_variables, "*secret_environment_variables"]
      by: [fargate, lambda]
    - carried: [event_trigger.pubsub_topic, event_trigger.resource, event_trigger.event_filters.value]
      by: [lambda, fargate]
      to: [topic, bucket]
    - { irrelevant: [event_trigger.event_filters.attribute], when: [bucket], reason: The filter's value names it. }
    - irrelevant: [event_trigger.event_type]
      when:
        - google.cloud.pubsub.topic.v1.messagePublished
        - google.pubsub.topic.publish
        - google.cloud.storage.object.v1.finalized
        - google.cloud.storage.object.v1.deleted
        - google.storage.object.finalize
        - google.storage.object.delete
      reason: The subscription or the rule says the same.
    - lost: [build_config.environment_variables, build_environment_variables]
      effect: behaviour
      advice: GCP set these variables for the build. Give the new build what it needs, and the function any that its code reads.
    - irrelevant: [build_config, entry_point, "source_*", "build_*", "docker_*"]
      reason: The code is built again for AWS, as a package or an image.
    - irrelevant: ["*vpc_connector*", event_trigger.trigger_region, "*all_traffic_on_latest_revision", trigger_http]
      reason: A function that needs the VPC runs inside it, in one region and one version.
    - irrelevant: ["*secret_environment_variables.project_id"]
      reason: All secrets are in one account.
    - { irrelevant: ["*secret_environment_variables.version"], when: [latest], reason: The latest value is read. }
    - irrelevant: ["*max_instance_request_concurrency"]
      by: [lambda]
      reason: Lambda gives each request an instance.
    - { lost: ["*max_instance_count", max_instances], effect: cost, advice: *uncapped }
    - { lost: ["*max_instance_request_concurrency"], effect: behaviour, advice: *concurrency }
    # botocore 1.43.107, lambda, PutFunctionEventInvokeConfig; read on 2026-12-31.
    - lost: [event_trigger.retry_policy, event_trigger.failure_policy]
      by: [lambda]
      effect: behaviour
      advice: Lambda retries a failed event from SNS or a bucket twice, whatever GCP did, and then drops it. Add a failure destination if none may be lost.
    - lost: [event_trigger.retry_policy, event_trigger.failure_policy]
      effect: behaviour
      advice: A failed event is now retried by its queue, on that queue's timing.
    - lost: [event_trigger]
      effect: behaviour
      advice: Connect the event source and set its retries. AWS events have another format.
    - { lost: ["*secret_*"], effect: data, advice: Have the code read this secret from Secrets Manager. }
- types: [app_engine_*_app_version]
  rows:
    - carried:
        [
          runtime,
          service,
          instance_class,
          resources,
          manual_scaling,
          automatic_scaling.min_idle_instances,
          "*.min_*instances",
          serving_status,
          service_account,
        ]
    - { carried: ["*.max_*instances"], as: max_count }
    - { carried: [env_variables], by: [fargate, lambda, beanstalk] }
    - irrelevant: [deployment, version_id, noop_on_destroy, delete_service_on_destroy, vpc_access_connector]
      reason: The code is deployed afresh, inside the VPC.
    - lost: [handlers, entrypoint]
      effect: behaviour
      advice: "Put the start command, static files and login rules in the application."
- types: [cloud_run_domain_mapping]
  rows:
    - carried: [spec.route_name]
    - { irrelevant: [metadata, spec.force_override, spec.certificate_mode], reason: ACM issues the certificate. }

# Machines
- types:
    [
      compute_instance,
      compute_instance_from_template,
      compute_*instance_template,
      workbench_instance,
      notebooks_instance,
    ]
  rows:
    - carried:
        [
          "*machine_type",
          "*guest_accelerator",
          "*size",
          "*size_gb",
          source_instance_template,
          tags,
          "*_status",
          desired_state,
        ]
    - carried: ["network_interface.*network", network_interface.access_config, service_account.email, "*disk.source"]
    - { irrelevant: [scheduling.provisioning_model], when: [STANDARD], reason: On demand is the default. }
    - irrelevant:
        ["*disk.type", "*disk_type", "*initialize_params.type", "*disk.boot", "*disk.device_name", "*disk.interface"]
      reason: &gp3 A gp3 volume takes the place of each kind of persistent disk.
    - irrelevant: ["*disk.source_image", "*initialize_params.image"]
      reason: Google's images do not run on EC2, and the Terraform asks for an AMI.
    - { irrelevant: ["*disk.auto_delete"], when: [true], reason: A root volume goes with its instance. }
    - irrelevant:
        ["*.network_tier", "*.nic_type", min_cpu_platform, shielded_instance_config, reservation_affinity, "*.scopes"]
      reason: The attribute chooses among Google's own hardware, networks or API scopes.
    - irrelevant: [scheduling.automatic_restart, scheduling.on_host_maintenance, allow_stopping_for_update]
      reason: EC2 recovers and maintains its hosts by itself.
    - irrelevant: ["metadata.google-*", "metadata.enable-*", metadata.ssh-keys, metadata.block-project-ssh-keys]
      reason: The entry configures Google's guest agents. On AWS, Systems Manager gives access.
    - { irrelevant: ["*.stack_type"], when: [IPV4_ONLY], reason: &ipv4 The VPC is IPv4. }
    - { irrelevant: ["network_interface.*network"], when: [default], reason: &default The design adds a VPC. }
    - lost: [metadata, metadata_startup_script]
      effect: behaviour
      advice: Put what it configures or starts in the AMI or in user data.
    - lost: ["*disk.auto_delete"]
      when: [false]
      effect: data
      advice: Set delete_on_termination to false on the volume.
    - lost: [scratch_disk, attached_disk, disk]
      effect: data
      advice: Check that each disk has a volume and is mounted.
    - { carried: [scheduling.preemptible, scheduling.provisioning_model], as: spot }
    - lost: [scheduling]
      effect: behaviour
      advice: Set where the instance is placed, and how it stops and restarts.
    - { lost: [can_ip_forward], effect: behaviour, advice: Turn off the instance's source and destination check. }
    - lost: ["*.network_ip", "*.nat_ip"]
      effect: access
      advice: "The machine gets new addresses, so update what holds the old ones."
    - lost: ["*.stack_type", "*.ipv6_access_config"]
      effect: access
      advice: &ipv6 The VPC has no IPv6. Add a range if callers need it.
- types: [compute_*instance_group_manager]
  rows:
    - carried: [target_size, version.instance_template, named_port, target_pools]
    - irrelevant: [base_instance_name, version.name, "wait_for_instances*", "distribution_policy_*", named_port]
      reason: A scaling group names its instances and spreads them over zones by itself.
    - { lost: [update_policy], effect: behaviour, advice: Add an instance_refresh to the group to roll out changes. }
    - lost: [auto_healing_policies]
      effect: behaviour
      advice: The group replaces only stopped instances. Use the ELB health check type.
    - lost: ["stateful_*"]
      effect: data
      advice: &stateful A scaling group keeps nothing of a replaced instance. Give the data a volume or a share.
- types: [compute_*autoscaler]
  rows:
    - carried: [target, "*.min_replicas", "*.max_replicas"]
    - { carried: ["*.cpu_utilization.target"], as: target_cpu_percent }
    - { carried: ["*.cooldown_period"], as: startup_seconds }
    - { irrelevant: ["*.mode"], when: ["ON"], reason: The group scales both ways. }
    - lost: ["autoscaling_policy.*"]
      effect: behaviour
      advice: The group scales on CPU alone. Add a policy for this rule.
- types: [compute_*per_instance_config]
  rows:
    - carried: ["*instance_group_manager"]
    - { lost: [preserved_state], effect: data, advice: *stateful }
- types: [compute_disk, compute_region_disk]
  rows:
    - carried: [size]
    - { irrelevant: [type, physical_block_size_bytes], reason: *gp3 }
    - { lost: [image, snapshot, source_disk], effect: data, advice: The volume starts empty. Copy its contents. }
    - { carried: [provisioned_iops], as: iops }
    - { lost: ["provisioned_*"], effect: behaviour, advice: Set the volume's iops and throughput. }
    - lost: [replica_zones]
      effect: data
      advice: An EBS volume is in one zone. Use EFS or replicate in the application.
- types: [container_cluster, container_node_pool]
  rows:
    - carried:
        [cluster, enable_autopilot, remove_default_node_pool, "*node_count", "*node_locations", network, subnetwork]
    - carried:
        ["*.machine_type", "*.guest_accelerator", "*.disk_size_gb", "*.image_type", "*.service_account", node_pool.name]
    - { irrelevant: [initial_node_count], reason: "The count is of a pool that is removed, or that has another." }
    - irrelevant:
        [
          "*.disk_type",
          "*.oauth_scopes",
          "*.shielded_instance_config",
          "*.location_policy",
          "*.disable-legacy-endpoints",
        ]
      reason: The attribute chooses among Google's own hardware or API scopes.
    - irrelevant:
        ["*management", release_channel, min_master_version, "*version", "maintenance_policy", "*upgrade_settings"]
      reason: The new cluster starts on a current version, and AWS keeps its control plane and nodes.
    - irrelevant:
        [
          ip_allocation_policy,
          networking_mode,
          enable_intranode_visibility,
          "*network_config",
          master_auth,
          datapath_provider,
        ]
      reason: Pods take their addresses from the VPC's private subnets, and callers sign in with IAM.
    - irrelevant: [workload_identity_config, "*.workload_metadata_config", "logging_*", "monitoring_*", fleet]
      reason: The attribute connects the cluster to Google's identity, logs or fleet. Roles and CloudWatch replace those.
    - { carried: ["*.spot", "*.preemptible"], as: spot }
    - lost: ["*.spot", "*.preemptible"]
      effect: cost
      advice: The nodes are designed on demand. Use Spot capacity if pods may be interrupted.
    - lost: [binary_authorization, network_policy]
      effect: access
      advice: Nothing enforces the policy on AWS. Install its equal before moving.
    - lost: [master_authorized_networks_config, private_cluster_config]
      effect: access
      advice: Say which ranges may reach the new cluster's API.
    - lost: ["*node_config.*", cluster_autoscaling, addons_config]
      effect: behaviour
      advice: Set the same on the node group or install the add-on.

# Databases and caches
- types: [sql_database_instance, alloydb_instance, alloydb_cluster]
  rows:
    - carried:
        [
          database_version,
          master_instance_name,
          settings.tier,
          "*availability_type",
          settings.disk_size,
          "*.disk_autoresize*",
        ]
    - carried: [cluster, instance_type, machine_config, read_pool_config, "*.private_network", encryption_key_name]
    - { carried: ["*database_flags", "*.require_ssl", "*.ssl_mode"], as: parameters }
    - { carried: ["*.retained_backups", "*.transaction_log_retention_days"], as: backup_days }
    - { carried: ["*.backup_configuration.start_time"], as: backup_window }
    - { carried: ["*.maintenance_window.day", "*.maintenance_window.hour"], as: maintenance_window }
    - { irrelevant: ["*.ssl_mode"], when: [ALLOW_UNENCRYPTED_AND_ENCRYPTED], reason: The setting requires nothing. }
    - { irrelevant: ["*.activation_policy"], when: [ALWAYS], reason: An RDS instance runs always. }
    - irrelevant: ["*.backup_configuration.*enabled", "*.retention_unit", "*.backup_configuration.location"]
      reason: RDS takes daily backups in its own region, and can restore to any time that they cover.
    - irrelevant:
        [
          "*.edition",
          "*.disk_type",
          "*.pricing_plan",
          "*.location_preference",
          "*.update_track",
          "*.allocated_ip_range",
        ]
      reason: The attribute chooses among Google's own plans, zones and hardware.
    - irrelevant:
        [
          "*insights_config",
          "*.enable_private_path_*",
          replica_configuration,
          "*.private_network",
          network_config,
          cluster_id,
        ]
      reason: The attribute configures Google's console or its own connections. RDS has its own, inside the VPC.
    - { irrelevant: [root_password, initial_user], reason: The new database has an administrator of its own. }
    - lost: ["*database_flags"]
      effect: behaviour
      advice: Only flags that RDS is known to take are in the parameter group. Add the others that you need.
    - lost: ["*.ipv4_enabled", "*.authorized_networks"]
      effect: access
      advice: The database has no public address. Clients outside the VPC need a VPN or a tunnel.
    - lost: ["*.require_ssl", "*.ssl_mode"]
      effect: access
      advice: Require TLS in the parameter group. RDS checks no client certificates.
    - { lost: ["*.password_validation_policy"], effect: access, advice: Enforce the rules for passwords in the engine. }
    - lost: ["*.backup_configuration", "*backup_policy", "continuous_backup_*"]
      effect: data
      advice: Add an AWS Backup plan for what RDS's own backups do not cover.
    - lost: ["*.data_cache_config", "*.maintenance_window", "*.activation_policy"]
      effect: behaviour
      advice: Set its equal on the instance if you rely on it.
- types: [sql_database, sql_user]
  rows:
    - carried: [instance]
    - { irrelevant: [charset, collation], reason: The database is made again from its dump. }
    - { irrelevant: [type], when: [BUILT_IN], reason: The user signs in with a password. }
    - lost: ["password*", type, host]
      effect: access
      advice: "Create the user on AWS, and give its clients the password."
- types: [redis_instance, redis_cluster, memorystore_instance, memcache_instance]
  rows:
    - carried:
        [tier, memory_size_gb, read_replicas_mode, "*_count", node_type, node_config, redis_version, authorized_network]
    - { carried: [redis_configs, engine_configs], as: parameters }
    - { carried: ["persistence_config.*mode"], as: snapshot_days }
    - { irrelevant: ["persistence_config.*mode"], when: [DISABLED], reason: The cache keeps nothing on either cloud. }
    - { irrelevant: ["*.rdb_snapshot_period"], when: [TWENTY_FOUR_HOURS], reason: ElastiCache takes a snapshot a day. }
    - irrelevant:
        [reserved_ip_range, connect_mode, "*location_id", psc_configs, authorized_network, transit_encryption_mode]
      reason: The cache is in the VPC's private subnets, and takes only TLS.
    - lost: [auth_enabled, authorization_mode]
      effect: access
      advice: Only its security group protects the cache. Add an auth token.
    - lost: [persistence_config]
      effect: data
      advice: ElastiCache takes one snapshot a day. Use MemoryDB for data that must last.
    - lost: ["*_configs", "*_parameters", maintenance_policy]
      effect: behaviour
      advice: Set its equal on the cache or in a parameter group.
- types: [spanner_instance]
  rows:
    - carried: [config]
    - lost: [num_nodes, processing_units, autoscaling_config]
      effect: cost
      advice: Spanner's capacity has no equal. Give the size that a load test shows.

# Storage
- types: [storage_bucket]
  rows:
    - carried: [storage_class, versioning, lifecycle_rule, cors, retention_policy.retention_period, encryption]
    - irrelevant: [uniform_bucket_level_access, public_access_prevention]
      reason: The bucket has no ACLs and blocks all public access.
    - { irrelevant: ["*.send_*_if_zero"], reason: The attribute tells the provider how to send a zero. }
    - { lost: [lifecycle_rule], effect: data, advice: The rule has no exact equal on S3 and is left out. Rewrite it. }
    - lost: [retention_policy]
      effect: data
      advice: Object Lock is in governance mode. Change it to compliance once the data is verified.
    - lost: [soft_delete_policy]
      effect: data
      advice: "S3 has no soft delete. Turn on versioning, and expire old versions."
    - { lost: [autoclass], effect: cost, advice: Move the objects to Intelligent-Tiering. }
    - { lost: [logging], effect: behaviour, advice: Turn on server access logging. }
    - { lost: [website, cors], effect: behaviour, advice: Set its equal on the bucket or on CloudFront. }
- types: [storage_notification]
  rows:
    - carried: [bucket, topic, event_types, object_name_prefix]
    - lost: [topic]
      effect: behaviour
      advice: The topic is not in this Terraform. Add an EventBridge rule that sends the bucket's events to it.
    - { irrelevant: [payload_format], reason: An event of S3 always has a body. }
    - {
        lost: [custom_attributes],
        effect: behaviour,
        advice: An event of S3 has no attributes. Set them in its handler.,
      }
- types: [storage_bucket_object]
  rows: [{ irrelevant: ["*"], reason: The object is copied with its bucket's contents. }]
- types: [filestore_instance]
  rows:
    - carried: [tier, file_shares.capacity_gb, networks.network]
    - { irrelevant: [file_shares.name, networks], reason: EFS is mounted from its root through targets in the VPC. }
- types: [artifact_registry_repository]
  rows:
    - carried: [format, repository_id]
    - { irrelevant: [mode], when: [STANDARD_REPOSITORY], reason: ECR holds what is pushed to it. }
    - { lost: ["cleanup_polic*"], effect: cost, advice: Nothing deletes old images. Add a lifecycle policy. }
    - { lost: [mode, remote_repository_config], effect: behaviour, advice: Add a pull-through cache rule. }

# Networks and the edge
- types: [compute_network, compute_subnetwork, compute_router, compute_router_nat, compute_*address]
  rows:
    - carried: [ip_cidr_range, network, router]
    - irrelevant:
        [
          auto_create_subnetworks,
          routing_mode,
          private_ip_google_access,
          secondary_ip_range,
          purpose,
          role,
          mtu,
          "*network",
        ]
      reason: The VPC has subnets and routes of its own, in one region, and reaches AWS's APIs through NAT.
    - irrelevant:
        [
          "nat_ip*",
          source_subnetwork_ip_ranges_to_nat,
          "*ports_per_vm",
          "enable_*",
          "address*",
          prefix_length,
          network_tier,
        ]
      reason: Addresses cannot move. A NAT gateway serves every private subnet, and allots ports by itself.
    - { irrelevant: [stack_type, ip_version], when: [IPV4_ONLY, IPV4], reason: *ipv4 }
    - { lost: [stack_type, ip_version, ipv6_access_type], effect: access, advice: *ipv6 }
    - lost: ["*_timeout_sec"]
      effect: behaviour
      advice: A NAT gateway's timeouts are fixed. Send keep-alives on idle connections.
- types: [compute_firewall]
  rows:
    - lost: [source_ranges, destination_ranges]
      when: [0.0.0.0/0, "::/0"]
      by: [securityGroup]
      effect: access
      advice: A machine with a public address keeps the ports that were open to it. Anything else faces the internet only behind a load balancer, and only HTTPS goes out.
    - lost: [deny]
      effect: access
      advice: Security groups cannot deny. Allow rules that this one overlaps are left out.
    - { irrelevant: ["*"], by: [networkAcl], reason: The rule is reported by its deny block. }
    - carried: [network, direction, disabled, priority, allow, source_ranges, "target_*", destination_ranges]
    - { carried: [source_tags, source_service_accounts], as: sources }
    - lost: [allow, "source_*", destination_ranges]
      effect: access
      advice: The value is unknown, or picks no workload in this Terraform, so no rule is written. Add one for each caller.
    - { irrelevant: [network], when: [default], reason: *default }
- types:
    [compute_*forwarding_rule, compute_*_proxy, compute_*url_map, compute_*ssl_policy, compute_*network_endpoint_group]
  rows:
    - carried:
        [
          target,
          backend_service,
          "port*",
          ip_protocol,
          load_balancing_scheme,
          url_map,
          "*certificate*",
          default_service,
        ]
    - carried:
        [
          host_rule,
          path_matcher.name,
          "*.default_service",
          "*.paths",
          "*.service",
          "*.priority",
          "*_match",
          "*.backend_service",
          "*.function",
        ]
    - irrelevant: [default_url_redirect.https_redirect]
      when: [true]
      reason: &https The HTTP listener redirects to HTTPS.
    - { irrelevant: [default_url_redirect.strip_query, default_url_redirect.redirect_response_code], reason: *https }
    - { irrelevant: [min_tls_version, profile, ssl_policy], reason: Listeners take only TLS 1.2 and 1.3. }
    - irrelevant: [ip_address, "*network", network_tier, network_endpoint_type, quic_override, load_balancing_scheme]
      reason: The load balancer has addresses of its own in the VPC, and clients fall back from QUIC to HTTP/2.
    - { irrelevant: ["*.weight"], when: [100], reason: One backend takes all the traffic. }
    - { lost: ["*.cors_policy"], effect: behaviour, advice: Have the application answer CORS requests. }
    - lost: ["*url_redirect", "*url_rewrite", "*header_action", "*route_action", "*.match_rules"]
      effect: behaviour
      advice: Rewrite it as a listener rule.
    - lost: [target, backend_service, url_map, "*service", "*certificate*"]
      effect: behaviour
      advice: What the attribute names is not in this Terraform. Add its equal to the load balancer.
- types: [compute_*backend_service, compute_backend_bucket, compute_target_pool, compute_*health_check]
  rows:
    - carried:
        [
          backend.group,
          instances,
          bucket_name,
          health_checks,
          port_name,
          protocol,
          "timeout_sec",
          enable_cdn,
          "*security_policy",
        ]
    - carried: ["*port", "*request_path", check_interval_sec, "*healthy_threshold", connection_draining_timeout_sec]
    - {
        carried: [session_affinity],
        by: [alb, targetGroup],
        when: [GENERATED_COOKIE, HTTP_COOKIE, STRONG_COOKIE_AFFINITY],
      }
    - { carried: [affinity_cookie_ttl_sec], by: [alb, targetGroup] }
    - { carried: [session_affinity], by: [nlb], when: [CLIENT_IP] }
    - irrelevant: [session_affinity, locality_lb_policy]
      when: [NONE, ROUND_ROBIN]
      reason: Targets take requests in turn.
    - irrelevant:
        [
          load_balancing_scheme,
          backend.balancing_mode,
          backend.capacity_scaler,
          backend.max_utilization,
          "*.proxy_header",
        ]
      reason: A target group spreads requests over all its healthy targets.
    - { lost: [iap], effect: access, advice: *login }
    - lost: [session_affinity, locality_lb_policy]
      effect: behaviour
      advice: An ALB keeps sessions only by cookie. Turn on stickiness if that will do.
    - lost: ["custom_*_headers", compression_mode]
      effect: behaviour
      advice: Do this in the application or in CloudFront.
    - { lost: [cdn_policy], effect: behaviour, advice: Restate it as a CloudFront cache policy. }
    - irrelevant: [timeout_sec, check_interval_sec, "*healthy_threshold"]
      reason: A check that no target group makes is reported by its kind, and these only time it.
    - lost: [health_checks, "*_health_check", request_path, port]
      effect: behaviour
      advice: No target group makes this check. Add it.
- types: [compute_*security_policy, compute_*security_policy_rule]
  rows:
    - carried:
        [security_policy, "*priority", "*action", "*preview", "*match", "*.rate_limit_threshold", "*.enforce_on_key"]
    - irrelevant: [type, "*.versioned_expr", "*.conform_action", "*.exceed_action"]
      reason: WAF blocks what is over a limit and has one kind of rule.
    - lost: ["*match", "*rate_limit_options", "*action"]
      effect: access
      advice: The rule is not in the web ACL. Restate it as a WAF statement.
    - lost: [adaptive_protection_config, advanced_options_config]
      effect: access
      advice: Choose Shield or WAF's managed rules in its place.
- types: [compute_*ssl_certificate, certificate_manager_*]
  rows:
    - carried: [managed.domains, certificates, map]
    - irrelevant: [type, domain, hostname, matcher, "*.dns_authorizations", scope]
      reason: "ACM validates by DNS, and a listener picks by name."
    - { lost: [certificate, private_key, self_managed], effect: access, advice: Import the certificate into ACM. }
- types: [dns_managed_zone, dns_record_set]
  rows:
    - carried: [dns_name, visibility, managed_zone, rrdatas, ttl, type, private_visibility_config]
    - { irrelevant: [dnssec_config.state], when: ["off"], reason: The zone is not signed. }
    - lost: [dnssec_config]
      effect: behaviour
      advice: "Remove the DS record before the move, and sign the new zone after it."
    - { lost: [routing_policy], effect: behaviour, advice: Restate it as a Route 53 routing policy. }

# Messaging and orchestration
- types: [pubsub_topic, pubsub_subscription]
  rows:
    - carried: [topic, enable_message_ordering, enable_exactly_once_delivery, kms_key_name]
    - { carried: [message_retention_duration], as: retention_seconds }
    - { carried: [ack_deadline_seconds, dead_letter_policy], by: [sqs] }
    - { irrelevant: [expiration_policy, message_storage_policy], reason: A queue never expires and is in one region. }
    - lost: [message_retention_duration, retain_acked_messages]
      effect: data
      advice: Messages cannot be replayed. Archive them if you need that.
    - { lost: [filter], effect: behaviour, advice: The subscriber gets every message. Rewrite this as a filter policy. }
    - { carried: [push_config.push_endpoint], by: [sqs], to: [service, function] }
    - { lost: [push_config.no_wrapper.write_metadata], effect: behaviour, advice: The forwarder sends only the body. }
    - irrelevant: [push_config]
      by: [sqs]
      reason: The forwarder calls from inside the service's own task, and needs no token.
    - { lost: [push_config], effect: access, advice: "Give the new endpoint, and have it check SNS's signature." }
    - lost: [retry_policy, ack_deadline_seconds, dead_letter_policy]
      effect: behaviour
      advice: Set the delivery policy or the visibility timeout to match.
    - lost: [bigquery_config, cloud_storage_config]
      effect: data
      advice: Something must read the queue and write the messages out.
- types: [cloud_tasks_queue]
  rows:
    - { carried: [http_target.uri_override.host], to: [service, function] }
    - carried: [http_target.http_method, "*.path_override", "*.query_override"]
    - {
        irrelevant: ["http_target.*_token", "*.uri_override.scheme"],
        reason: The forwarder calls from inside the task.,
      }
    - lost: [rate_limits, retry_config, http_target, app_engine_routing_override]
      effect: behaviour
      advice: The queue's workers must pace and retry their own calls.
- types: [cloud_scheduler_job]
  rows:
    - carried: [schedule, time_zone, paused, pubsub_target.data, http_target.body]
    - { carried: [pubsub_target.topic_name, http_target.uri], to: [job, lambda, sns, sqs, stepFunctions] }
    - { carried: [http_target.uri, http_target.http_method], as: starts_task }
    - { carried: [http_target.uri], to: [fargate] }
    - irrelevant: [http_target.http_method, "http_target.*_token", http_target.headers.Content-Type, attempt_deadline]
      reason: The schedule calls an AWS API with its own role, and does not wait for the work.
    - {
        lost: [http_target.headers],
        effect: behaviour,
        advice: "A header may hold a secret, so it is not sent. Add it.",
      }
    - lost: ["*_target.*"]
      effect: behaviour
      advice: Scheduler cannot call a URL. Add a rule that sends its event on.
    - { lost: [retry_config], effect: behaviour, advice: Set the target's retry_policy. }
- types: [eventarc_*]
  rows:
    - { carried: [matching_criteria, destination.cloud_run_service, transport], by: [sqs] }
    - irrelevant: [service_account, "*.region", event_data_content_type]
      by: [sqs]
      reason: The forwarder calls from inside the service's own task, with JSON and no token.
    - lost: [matching_criteria, destination, transport, service_account]
      effect: behaviour
      advice: Add a rule and a target to the bus.
- types: [workflows_workflow]
  rows:
    - carried: [service_account]
    - { lost: [source_contents, user_env_vars], effect: behaviour, advice: Rewrite it in the Amazon States Language. }
- types: [cloudbuild_trigger, clouddeploy_*]
  rows:
    - lost:
        [
          filename,
          build,
          github,
          "*_config*",
          "*_template",
          "*_files",
          substitutions,
          serial_pipeline,
          "*_cluster",
          gke,
          run,
          service_account,
        ]
      effect: behaviour
      advice: No Terraform is written for the pipeline. Set it up afresh.

# Identity and secrets
- types: ["*_iam_member", "*_iam_binding", "*_iam_policy"]
  rows:
    - carried: [role, "member*", policy_data]
    - lost: [role, condition]
      effect: access
      advice: The new role is not given this grant. Add the actions that it needs.
    - { irrelevant: ["*"], reason: The other attributes only say which resource the grant is on. }
- types: [service_account, service_account_key]
  rows:
    - carried: [account_id, service_account_id]
    - { irrelevant: [create_ignore_already_exists, "*key_*", keepers], reason: A role has no keys. }
- types: ["*_iam_custom_role"]
  rows:
    - { irrelevant: [role_id, title, stage], reason: &names The attribute only names the resource. }
    - { lost: [permissions], effect: access, advice: Restate the permissions as AWS actions. }
- types: [iam_workload_identity_pool*]
  rows:
    - { irrelevant: ["workload_identity_pool_*id"], reason: *names }
    - lost: [oidc, aws, saml, "attribute_*"]
      effect: access
      advice: "Add the identity provider, and put its conditions in each role's trust policy."
- types: [secret_manager_*]
  rows:
    - carried: [secret_id, secret, "*.kms_key_name"]
    - irrelevant: ["secret_data*", enabled, replication]
      reason: "The value is copied when the data moves, to the one region."
    - { lost: [rotation, topics, ttl, expire_time], effect: behaviour, advice: Add a rotation schedule. }
- types: [kms_crypto_key]
  rows:
    - carried: [purpose, key_ring]
    - { carried: [version_template.algorithm], as: key_spec }
    - { carried: [rotation_period], as: rotation_days }
    - { irrelevant: [version_template.protection_level], when: [SOFTWARE, HSM], reason: KMS keeps every key in an HSM. }
    - lost: [version_template, rotation_period]
      effect: data
      advice: KMS has no equal of this setting. Choose the nearest.

# Every type
- types: ["*"]
  rows:
    - { irrelevant: [name, name_prefix, display_name, "*description"], reason: *names }
    - { irrelevant: [project, region, location, zone], reason: The design is in one account and one region. }
    - { irrelevant: ["*labels"], reason: Labels sort Google's bill and console. The stack has tags of its own. }
    - irrelevant: ["*deletion_protection*", deletion_policy, force_destroy, timeouts]
      reason: The attribute steers Terraform. The new stores are protected from deletion.
    - irrelevant: [id, self_link, uid, etag, "*fingerprint", "creat*_time*", update_time]
      reason: Google works the attribute out.
    - { lost: ["*log_config"], effect: behaviour, advice: Turn on access logs or flow logs if you read these. }
    - lost: ["*service_account*"]
      effect: access
      advice: "The account is not in this Terraform, so the new role has none of its grants. Add them."
    - lost: ["*kms_key*", "*encryption*"]
      effect: data
      advice: The data is encrypted with another key. Name one of your own if you must.
    - { lost: ["*annotations"], effect: unknown, advice: Find out what reads the annotation. }
