# What v6 takes and gives, where code written for v5 still runs against it and no longer works.
#
# `modules` has the shape of each module, and `unknown` that of a value whose origin is not in the file. A shape has:
#   members    the shape of each member
#   gone       for each v5 member or option, its v6 form
#   otherwise  the v6 form of any member that `members` does not list
#   values     for each v5 string, its v6 form
#   takes      the shape of each argument. With `channels`, the first argument picks the shape of the second
#   returns    the shape of the result
#   passes     the shape of what a callback in this place is given
#   object     the v6 form, where v5's positional arguments became one object
#   text       the v6 form, where v5 gave a string and v6 does not. `flag` is the same for a boolean
#   promise    the v6 form, where v5 gave a promise and v6 does not
#   folder     what a path must start with
#   unless     a pattern that, anywhere in the file, shows that this shape does not apply
#
# `distinctive` has the v5 names that are reported wherever they are, unless any file matches `unless`.
#
# Sources: the types and source of aws-amplify 5.3.41 and 6.22.2, and the v5 to v6 guides at commit 6cf6e76e3 of
# aws-amplify/docs. Read 2026-12-31.
shared:
  user: &user
    gone:
      attributes: &attributes await fetchUserAttributes()
      signInUserSession: &tokens (await fetchAuthSession()).tokens
      getSignInUserSession: *tokens
      getSession: *tokens
      getUsername: username
      getUserAttributes: *attributes
      preferredMFA: await fetchMFAPreference()
      id: (await fetchAuthSession()).identityId
  token: &token
    gone: { jwtToken: toString(), getJwtToken: toString(), decodePayload: payload, getExpiration: payload.exp }
  signedIn: &signedIn
    gone:
      challengeName: nextStep.signInStep
      challengeParam: nextStep.additionalInfo
      attributes: *attributes
      signInUserSession: *tokens
      username: (await getCurrentUser()).username
  authenticator: &authenticator { members: { user: *user } }
  authMode: &authMode
    values:
      API_KEY: '"apiKey"'
      AWS_IAM: '"identityPool"'
      AMAZON_COGNITO_USER_POOLS: '"userPool"'
      OPENID_CONNECT: '"oidc"'
      AWS_LAMBDA: '"lambda"'
  message: &message { passes: { gone: { value: "the message itself, which has data", provider: nothing } } }
  graphql: &graphql
    members:
      subscribe: { takes: [{ <<: *message, members: { next: *message } }] }
  restOptions: &restOptions
    queryStringParameters: options.queryParams
    response: "the operation's response, which always has statusCode and headers"
  rest: &rest
    object: "{ apiName, path, options }"
    takes:
      - gone: { <<: *restOptions, body: options.body, headers: options.headers, queryParams: options.queryParams }
        members: { options: { gone: *restOptions } }
    returns:
      promise: &response await the operation's response
      otherwise: *response
      members:
        cancel: {}
        response:
          otherwise: "await body.json() for the data, or statusCode"
          members:
            statusCode: {}
            headers: {}
            body: { otherwise: await body.json(), text: await body.text(), members: { json: {}, text: {}, blob: {} } }
  storageOptions: &storageOptions
    level: &path "a path that starts with public/, protected/<identityId>/ or private/<identityId>/"
    identityId: *path
    customPrefix: *path
    download: downloadData()
    expires: options.expiresIn
    progressCallback: options.onProgress
    completeCallback: await the task's result
  location: &location
    gone: { <<: *storageOptions, accessLevel: *path, contentType: options.contentType, metadata: options.metadata }
    members:
      path: { folder: { pattern: '^(public|protected|private|uploads)\b', form: *path } }
      options:
        gone: *storageOptions
        members: { onProgress: { passes: { gone: { loaded: transferredBytes, total: totalBytes } } } }
  result: &result await the task's result
  stored: &stored { gone: { Body: body, ContentType: contentType } }
  task: &task
    promise: *result
    otherwise: *result
    members: { result: *stored, state: {}, cancel: {}, pause: {}, resume: {} }
  none: &none "the outcome of the call itself, since v6 sends no such event"
  hub: &hub
    gone: { remove: "a call of the function that Hub.listen returns" }
    members:
      listen:
        takes: [{ values: { storage: *none } }]
        channels:
          auth:
            passes:
              members:
                payload:
                  members:
                    data: *user
                    event:
                      unless: '\bHub\.dispatch\('
                      values:
                        signIn: '"signedIn"'
                        autoSignIn: '"signedIn"'
                        signOut: '"signedOut"'
                        oAuthSignOut: '"signedOut"'
                        userDeleted: '"signedOut"'
                        cognitoHostedUI: '"signInWithRedirect"'
                        cognitoHostedUI_failure: '"signInWithRedirect_failure"'
                        customState_failure: '"signInWithRedirect_failure"'
                        configured: '"configure", on the channel "core"'
                        signIn_failure: *none
                        autoSignIn_failure: *none
                        signUp: *none
                        signUp_failure: *none
                        confirmSignUp: *none
                        completeNewPassword_failure: *none
                        forgotPassword: *none
                        forgotPassword_failure: *none
                        forgotPasswordSubmit: *none
                        forgotPasswordSubmit_failure: *none
                        updateUserAttributes: *none
                        updateUserAttributes_failure: *none
                        verify: *none
                        codeFlow: *none
                        implicitFlow: *none
                        parsingCallbackUrl: *none
  cognito: &cognito "a setting under Auth.Cognito, or what amplify_outputs.json has"
  legacyUi:
    &legacyUi { otherwise: "a component of the current @aws-amplify/ui-* package, since this one needs v5 or older" }

modules:
  aws-amplify:
    members:
      Hub: *hub
      Amplify:
        gone: { addPluggable: "the category's own client, such as new PubSub({ region, endpoint })" }
        otherwise: an import from the category's entry point, since Amplify no longer has this
        members:
          getConfig: {}
          fetchAuthSession: {}
          clearCredentials: {}
          getTokens: {}
          configure:
            takes:
              - besideOutputs: "a key beside ...parseAmplifyConfig(outputs), since v6 ignores one beside ...outputs"
                gone: { ssr: "the second argument, { ssr: true }" }
                members:
                  Auth:
                    gone:
                      userPoolId: *cognito
                      userPoolWebClientId: Auth.Cognito.userPoolClientId
                      identityPoolId: *cognito
                      oauth: Auth.Cognito.loginWith.oauth
                      mandatorySignIn: Auth.Cognito.allowGuestAccess
                      cookieStorage: cognitoUserPoolsTokenProvider.setKeyValueStorage(new CookieStorage())
                      authenticationFlowType: the option authFlowType of signIn()
                  API:
                    gone:
                      endpoints: "API.REST, with a key for each name"
                      graphql_endpoint: API.GraphQL.endpoint
                      graphql_headers: API.GraphQL.headers in the second argument
                  Storage: { gone: { AWSS3: Storage.S3, bucket: Storage.S3.bucket } }
  aws-amplify/utils: { members: { Hub: *hub }, gone: { Logger: ConsoleLogger } }
  aws-amplify/core: { members: { Hub: *hub } }
  aws-amplify/auth:
    members:
      getCurrentUser: { returns: *user }
      fetchUserAttributes:
        returns:
          gone:
            { attributes: "the result itself", find: &byName "a member, such as email", map: *byName, forEach: *byName }
          members:
            email_verified: &verified { flag: 'a comparison with the string "true"' }
            phone_number_verified: *verified
      fetchAuthSession:
        takes: [{ gone: { bypassCache: forceRefresh } }]
        returns:
          members: { tokens: { members: { idToken: *token, accessToken: *token } } }
          gone:
            idToken: tokens.idToken
            getIdToken: tokens.idToken
            accessToken: tokens.accessToken
            getAccessToken: tokens.accessToken
            refreshToken: &refresh "fetchAuthSession({ forceRefresh: true })"
            getRefreshToken: *refresh
            isValid: a test of tokens
            signInUserSession: tokens
            attributes: *attributes
            authenticated: a test of tokens
            accessKeyId: credentials.accessKeyId
            secretAccessKey: credentials.secretAccessKey
            sessionToken: credentials.sessionToken
      signIn: { object: "{ username, password }", returns: *signedIn }
      confirmSignIn: { object: "{ challengeResponse }", returns: *signedIn }
      signUp:
        object: "{ username, password, options }"
        takes:
          - gone:
              attributes: options.userAttributes
              userAttributes: options.userAttributes
              autoSignIn: "options.autoSignIn, and a call of autoSignIn()"
              validationData: options.validationData
              clientMetadata: options.clientMetadata
            members: { options: { gone: { attributes: userAttributes } } }
        returns:
          gone:
            user: userId
            userSub: userId
            userConfirmed: isSignUpComplete
            codeDeliveryDetails: nextStep.codeDeliveryDetails
      signInWithRedirect: { takes: [{ gone: { customProvider: "provider: { custom }" } }] }
      confirmSignUp: { object: "{ username, confirmationCode }", takes: [&code { gone: { code: confirmationCode } }] }
      resendSignUpCode: { object: "{ username }" }
      resetPassword:
        object: "{ username }"
        returns: { gone: { CodeDeliveryDetails: nextStep.codeDeliveryDetails } }
      confirmResetPassword: { object: "{ username, confirmationCode, newPassword }", takes: [*code] }
      updatePassword: { object: "{ oldPassword, newPassword }" }
      updateUserAttributes: { object: "{ userAttributes }" }
      deleteUserAttributes: { object: "{ userAttributeKeys }" }
      sendUserAttributeVerificationCode: { object: "{ userAttributeKey }" }
      confirmUserAttribute: { object: "{ userAttributeKey, confirmationCode }", takes: [*code] }
      verifyTOTPSetup: { object: "{ code }" }
      updateMFAPreference: { object: "{ sms, totp }" }
      setUpTOTP: { returns: { text: its sharedSecret } }
  aws-amplify/api:
    members:
      generateClient:
        returns: { members: { graphql: { object: "{ query, variables }", returns: *graphql } } }
      get: *rest
      post: *rest
      put: *rest
      patch: *rest
      del: *rest
      head: *rest
  aws-amplify/storage:
    members:
      uploadData: { object: "{ path, data, options }", takes: [*location], returns: *task }
      downloadData: { object: &located "{ path, options }", takes: [*location], returns: *task }
      getUrl:
        object: *located
        takes: [*location]
        returns: { text: &url its url.toString(), otherwise: *url, members: { url: {}, expiresAt: {} } }
      list:
        object: *located
        takes: [*location]
        returns:
          gone:
            { results: items, hasNextToken: nextToken, map: items.map, forEach: items.forEach, length: items.length }
      remove: { object: *located, takes: [*location] }
      getProperties: { object: *located, takes: [*location], returns: { gone: { contentLength: size } } }
      copy:
        object: "{ source, destination }"
        takes: [{ members: { source: &copied { gone: { level: *path, identityId: *path } }, destination: *copied } }]
  aws-amplify/ui-react: &ui
    gone:
      AmplifyAuthenticator: Authenticator
      AmplifySignOut: signOut of useAuthenticator()
      AmplifyS3Image: "StorageImage, from @aws-amplify/ui-react-storage"
      AmplifyProvider: ThemeProvider
    members:
      useAuthenticator: { returns: *authenticator }
      withAuthenticator: { takes: [{ passes: *authenticator }] }
      Authenticator: { passes: *authenticator }
  aws-amplify/ui-react-native: *ui
  aws-amplify/ui-vue: *ui
  aws-amplify/ui-components: *legacyUi
  aws-amplify-react: *legacyUi
  aws-amplify-react-native: *legacyUi
  aws-amplify-vue: *legacyUi
  aws-amplify-angular: *legacyUi

unknown:
  members:
    authMode: *authMode
    graphql: { returns: *graphql }
    # Only PubSub's subscribe() gives something that is subscribed to in turn.
    subscribe: { returns: *graphql }
    code:
      unless: '\.name\s*[=!]==?\s*["''`]\w+Exception|["'']aws-sdk|amazon-cognito-identity-js|\.code\s*=[^=]'
      values:
        UserNotFoundException: &name "a comparison with the error's name, since it has no code"
        NotAuthorizedException: *name
        UsernameExistsException: *name
        CodeMismatchException: *name
        ExpiredCodeException: *name
        InvalidPasswordException: *name
        InvalidParameterException: *name
        LimitExceededException: *name
        UserNotConfirmedException: 'a test of signIn()''s nextStep.signInStep for "CONFIRM_SIGN_UP"'
        PasswordResetRequiredException: 'a test of signIn()''s nextStep.signInStep for "RESET_PASSWORD"'

distinctive:
  - pattern: '[uU]ser[?!]?\.attributes\b'
    name: user.attributes
    form: *attributes
    unless: '[{,]\s{0,80}attributes\s{0,80}[:,}](?!\s{0,80}=[^>])|\.attributes\s{0,80}=[^=]'
  - pattern: '\.signInUserSession\b'
    name: signInUserSession
    form: *tokens
    unless: '["'']amazon-cognito-identity-js["'']|\bsignInUserSession\s{0,80}(:|=[^=])'
  - pattern: '\.getUsername\(\)'
    name: getUsername()
    form: username
    unless: '["'']amazon-cognito-(identity|auth)-js["'']|[^.\w]getUsername\b'
  - pattern: '\.getJwtToken\('
    name: getJwtToken()
    form: toString()
    unless: '["'']amazon-cognito-(identity|auth)-js["'']|[^.\w]getJwtToken\b'
  - pattern: '\bAuth["'']?:\s{0,80}\{[^{}]{0,2000}?\buserPoolWebClientId\b'
    name: Auth.userPoolWebClientId
    form: Auth.Cognito.userPoolClientId
    unless: '\buserPoolClientId\b'
