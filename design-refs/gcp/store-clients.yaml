# The clients of stores that may take only TLS on AWS.
#   modules   what is imported, as a pattern
#   calls     what makes a connection or a pool, as a pattern
#   options   the options that turn TLS on or off
#   plain     with none of them, a client that is given a host connects without TLS
#   advice    how to turn it on
# `plain` is from the source of redis-py and of npm's redis, ioredis, pg, postgres and mysql2, read on 2026-12-31.
- store: redis
  language: python
  modules: ^(aio)?redis(\.|$)
  calls: ^(Redis|StrictRedis|RedisCluster|(Blocking)?ConnectionPool|from_url)$
  options: [ssl, connection_class, connection_pool]
  plain: true
  advice: "`ssl=True`, `connection_class=SSLConnection` for a pool, or a `rediss://` URL"
- store: redis
  language: javascript
  modules: ^(redis|@redis/client)$
  calls: ^createClient$
  options: [tls]
  plain: true
  advice: "`socket: { tls: true }`, or a `rediss://` URL"
- store: redis
  language: javascript
  modules: ^(ioredis|iovalkey)$
  calls: ^(Redis|IORedis|Valkey|Cluster)$
  options: [tls]
  plain: true
  advice: "`tls: {}`, or a `rediss://` URL"
- store: postgres
  language: python
  modules: ^(psycopg2?|psycopg_pool|pg8000|asyncpg)(\.|$)
  calls: ^(connect|Connection|create_pool|\w*ConnectionPool)$
  options: [sslmode, ssl, ssl_context]
  advice: '`sslmode="require"`, or an SSL context with RDS''s certificates'
- store: postgres
  language: javascript
  modules: ^(pg|postgres)$
  calls: ^(Pool|Client|postgres)$
  options: [ssl]
  plain: true
  advice: "`ssl: { ca }`, with RDS's certificates"
- store: mysql
  language: python
  modules: ^(pymysql|MySQLdb|mysql\.connector|aiomysql)(\.|$)
  calls: ^(connect|Connection|create_pool)$
  options: [ssl, ssl_ca, ssl_mode]
  advice: "`ssl_ca`, with RDS's certificates"
- store: mysql
  language: javascript
  modules: ^mysql2?(/promise)?$
  calls: ^create(Pool|Connection)$
  options: [ssl]
  plain: true
  advice: "`ssl: { ca }`, with RDS's certificates"
