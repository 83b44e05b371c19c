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

# https://github.com/kubernetes/autoscaler, cluster-autoscaler/cloudprovider/aws/README.md, and policies in public
# repositories that follow its later versions, read on 2026-12-31.
cluster-autoscaler:
  repository: https://kubernetes.github.io/autoscaler
  reads:
    - autoscaling:DescribeAutoScalingGroups
    - autoscaling:DescribeAutoScalingInstances
    - autoscaling:DescribeLaunchConfigurations
    - autoscaling:DescribeScalingActivities
    - autoscaling:DescribeTags
    - ec2:DescribeImages
    - ec2:DescribeInstanceTypes
    - ec2:DescribeLaunchTemplateVersions
  writes:
    - autoscaling:SetDesiredCapacity
    - autoscaling:TerminateInstanceInAutoScalingGroup
    - eks:DescribeNodegroup
