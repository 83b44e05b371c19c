resource "aws_lambda_function" "it" {
  memory_size = 2048
  timeout     = 60
  runtime     = "nodejs24.x"
}
