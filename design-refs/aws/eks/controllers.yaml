# What GKE does by itself, and on EKS is a Helm chart. `reads` name no resource; `writes` are allowed on those built here.

# https://github.com/kubernetes-sigs/aws-load-balancer-controller at 225f445 (2026-08-17): docs/deploy/installation.md
# has the permissions for TargetGroupBinding alone, and helm/aws-load-balancer-controller/values.yaml the values.
aws-load-balancer-controller:
  repository: https://aws.github.io/eks-charts
  reads:
    - ec2:DescribeInstances
    - ec2:DescribeSecurityGroups
    - ec2:DescribeVpcs
    - elasticloadbalancing:DescribeTargetGroups
    - elasticloadbalancing:DescribeTargetHealth
  writes:
    - elasticloadbalancing:DeregisterTargets
    - elasticloadbalancing:ModifyTargetGroup
    - elasticloadbalancing:ModifyTargetGroupAttributes
    - elasticloadbalancing:RegisterTargets

# https://github.com/kubernetes/autoscaler at 55c37cd (2026-08-22), read on 2026-12-31. In cluster-autoscaler/,
# charts/cluster-autoscaler (9.59.0) has the address in README.md and the values in values.yaml, and
# cloudprovider/aws/README.md the permissions. README.md asks for the minor version of the cluster, and the chart has one
# image, so the values name the tag.
cluster-autoscaler:
  repository: https://kubernetes.github.io/autoscaler
  reads:
    - autoscaling:DescribeAutoScalingGroups
    - autoscaling:DescribeAutoScalingInstances
    - autoscaling:DescribeLaunchConfigurations
    - autoscaling:DescribeScalingActivities
    - ec2:DescribeImages
    - ec2:DescribeInstanceTypes
    - ec2:DescribeLaunchTemplateVersions
    - ec2:GetInstanceTypesFromInstanceRequirements
  writes:
    - autoscaling:SetDesiredCapacity
    - autoscaling:TerminateInstanceInAutoScalingGroup
    - eks:DescribeNodegroup
