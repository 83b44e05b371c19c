# What a frontend must change to work with Gen2, whose configuration only Amplify JS v6 reads.
#
#   packages   the packages whose v5 names are gone in v6. `default` is what the default import stands for
#   exports    for each v5 name: `from`, the v6 module; `form`, what replaces it; `methods`, where each differs;
#              and `note`, what else a method does differently
#
# Sources: the entry points of aws-amplify 5.3.41 and 6.22.2, and the v5 to v6 guides at commit 6cf6e76e3 of
# aws-amplify/docs. Read 2026-12-31.
packages:
  aws-amplify: { default: Amplify }
  "@aws-amplify/auth": { default: Auth, only: [Auth, CognitoHostedUIIdentityProvider] }
  "@aws-amplify/api": { default: API, only: [API, graphqlOperation, GRAPHQL_AUTH_MODE] }
  "@aws-amplify/api-graphql": { default: API, only: [GRAPHQL_AUTH_MODE] }
  "@aws-amplify/storage": { default: Storage, only: [Storage] }
  "@aws-amplify/analytics": { default: Analytics, only: [Analytics] }
  "@aws-amplify/core": { default: Amplify, only: [Logger, Credentials, Signer] }

exports:
  Auth:
    from: aws-amplify/auth
    form: a function for each operation
    methods:
      signUp: "signUp({ username, password, options: { userAttributes } })"
      confirmSignUp: "confirmSignUp({ username, confirmationCode })"
      resendSignUp: "resendSignUpCode({ username })"
      signIn: "signIn({ username, password })"
      federatedSignIn: "signInWithRedirect({ provider })"
      confirmSignIn: "confirmSignIn({ challengeResponse })"
      completeNewPassword: "confirmSignIn({ challengeResponse })"
      sendCustomChallengeAnswer: "confirmSignIn({ challengeResponse })"
      setupTOTP: setUpTOTP()
      verifyTotpToken: "verifyTOTPSetup({ code })"
      getPreferredMFA: fetchMFAPreference()
      getMFAOptions: fetchMFAPreference()
      setPreferredMFA: "updateMFAPreference({ sms, totp })"
      enableSMS: "updateMFAPreference({ sms })"
      disableSMS: "updateMFAPreference({ sms })"
      signOut: signOut()
      changePassword: "updatePassword({ oldPassword, newPassword })"
      forgotPassword: "resetPassword({ username })"
      forgotPasswordSubmit: "confirmResetPassword({ username, confirmationCode, newPassword })"
      deleteUser: deleteUser()
      currentAuthenticatedUser: getCurrentUser() and fetchAuthSession()
      currentUserPoolUser: getCurrentUser() and fetchAuthSession()
      currentUserInfo: getCurrentUser() and fetchUserAttributes()
      currentSession: fetchAuthSession()
      userSession: fetchAuthSession()
      currentCredentials: fetchAuthSession()
      currentUserCredentials: fetchAuthSession()
      essentialCredentials: fetchAuthSession()
      userAttributes: fetchUserAttributes()
      verifiedContact: fetchUserAttributes()
      updateUserAttributes: "updateUserAttributes({ userAttributes })"
      deleteUserAttributes: "deleteUserAttributes({ userAttributeKeys })"
      verifyCurrentUserAttribute: "sendUserAttributeVerificationCode({ userAttributeKey })"
      verifyUserAttribute: "sendUserAttributeVerificationCode({ userAttributeKey })"
      verifyCurrentUserAttributeSubmit: "confirmUserAttribute({ userAttributeKey, confirmationCode })"
      verifyUserAttributeSubmit: "confirmUserAttribute({ userAttributeKey, confirmationCode })"
      rememberDevice: rememberDevice()
      forgetDevice: forgetDevice()
      fetchDevices: fetchDevices()
    note:
      signIn: it gives { isSignedIn, nextStep }, and no user
      signUp: it gives { isSignUpComplete, userId, nextStep }
      currentAuthenticatedUser: &user attributes come from fetchUserAttributes(), all as strings
      currentUserPoolUser: *user
      currentSession: a JWT is tokens.idToken.toString(), and with no user it gives no tokens and does not throw
      currentCredentials: it gives { credentials, identityId }
      userAttributes: it gives an object, and no list
  API:
    from: aws-amplify/api
    form: generateClient() for GraphQL, and a function for each REST method
    methods:
      graphql: "generateClient().graphql({ query, variables })"
      get: "get({ apiName, path, options }).response"
      post: "post({ apiName, path, options }).response"
      put: "put({ apiName, path, options }).response"
      patch: "patch({ apiName, path, options }).response"
      del: "del({ apiName, path, options }).response"
      head: "head({ apiName, path, options }).response"
      cancel: the operation's own cancel()
      isCancel: isCancelError(error)
    note:
      get: &body the data is await body.json()
      post: *body
      put: *body
      patch: *body
      del: *body
  Storage:
    from: aws-amplify/storage
    form: a function for each operation
    methods:
      put: "uploadData({ path, data }).result"
      get: "getUrl({ path }), or downloadData({ path }).result"
      copy: "copy({ source, destination })"
      remove: "remove({ path })"
      list: "list({ path })"
      getProperties: "getProperties({ path })"
      cancel: the task's own cancel()
    note:
      put: &path the path starts with public/, protected/<identityId>/ or private/<identityId>/
      remove: *path
      getProperties: *path
      get: the path starts with the level's folder, and the link is url.toString()
      list: the path starts with the level's folder, and the files are in items
  Analytics:
    from: aws-amplify/analytics
    form: a function for each operation
    methods:
      record: record()
      autoTrack: configureAutoTrack()
      updateEndpoint: identifyUser()
      enable: enable()
      disable: disable()
  Amplify: { from: aws-amplify, form: "the named import { Amplify }" }
  graphqlOperation: { form: "the object { query, variables }" }
  GRAPHQL_AUTH_MODE: { form: 'a string, such as "userPool" or "apiKey"' }
  CognitoHostedUIIdentityProvider: { form: 'a string, such as "Google"' }
  Credentials: { from: aws-amplify/auth, form: fetchAuthSession() }
  Hub:
    from: aws-amplify/utils
    form: Hub
    methods: { remove: "a call of the function that Hub.listen returns" }
    note: { listen: the auth events signIn and signOut are now signedIn and signedOut }
  I18n: { from: aws-amplify/utils, form: I18n }
  Cache: { from: aws-amplify/utils, form: Cache }
  Logger: { from: aws-amplify/utils, form: ConsoleLogger }
  ServiceWorker: { from: aws-amplify/utils, form: ServiceWorker }
  PubSub: { from: "@aws-amplify/pubsub", form: "new PubSub({ region, endpoint })" }
  Geo: { from: "@aws-amplify/geo", form: Geo }
  Predictions: { from: "@aws-amplify/predictions", form: Predictions }
  Interactions: { from: "@aws-amplify/interactions", form: Interactions }
  Notifications:
    { from: aws-amplify/in-app-messaging or aws-amplify/push-notifications, form: a function for each operation }
  withSSRContext: { from: "@aws-amplify/adapter-nextjs", form: createServerRunner() }
  DataStore: &datastore { from: aws-amplify/api, form: "generateClient().graphql(), since Gen2 has no DataStore" }
  Predicates: *datastore
  SortDirection: *datastore
  syncExpression: *datastore
  AuthModeStrategyType: *datastore
  Signer: &gone { form: "no counterpart, so use the AWS SDK" }
  ClientDevice: *gone
  AWSCloudWatchProvider: *gone
  StorageClass: { from: aws-amplify/storage, form: a function for each operation }
  APIClass: { from: aws-amplify/api, form: generateClient() }
  AWSPinpointProvider: { from: aws-amplify/analytics, form: record() }
  AWSKinesisProvider: { from: aws-amplify/analytics/kinesis, form: record() }
  AWSKinesisFirehoseProvider: { from: aws-amplify/analytics/kinesis-firehose, form: record() }
  AmazonPersonalizeProvider: { from: aws-amplify/analytics/personalize, form: record() }
