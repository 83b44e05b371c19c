# `since` is the first version with SwiftData: https://developer.apple.com/documentation/swiftdata/backingdata/model
# A limit with `when` applies only if the app uses that browser API. Each source was read on `read_on`.
read_on: 2026-12-25
platforms:
  ios:
    name: iOS
    since: "17.0"
    limits:
      - limit: The app is suspended soon after it leaves the screen, so timers and sockets stop. Work out state from stored dates.
        source: https://developer.apple.com/documentation/uikit/preparing-your-ui-to-run-in-the-background
  macos:
    name: macOS
    since: "14.0"
    limits:
      - limit: A sandboxed app needs an entitlement for the network, and one for each device that it uses.
        source: https://developer.apple.com/documentation/bundleresources/security-entitlements
  watchos:
    name: watchOS
    since: "10.0"
    limits:
      - limit: The screen is small. Choose the few pages that belong on a wrist.
      - limit: Only HTTP is open to an ordinary app, so it must poll or take pushes in place of a WebSocket.
        when: WebSocket
        source: https://developer.apple.com/documentation/technotes/tn3135-low-level-networking-on-watchos
      - limit: There is no SFSpeechRecognizer. Use the system's dictation in a text field.
        when: SpeechRecognition
        source: https://developer.apple.com/documentation/speech/sfspeechrecognizer

# A `lesson` is advice on what to try, and states no limit.
# `symbols`: the Swift code must use one of them. `usage`: keys of Info.plist. `entitlements`: for the macOS sandbox.
browser_apis:
  SpeechRecognition:
    framework: Speech
    symbols: [SFSpeechRecognizer, SpeechAnalyzer]
    risk: high
    lesson: Try it on a real device before building on it. Try each language with no network, and a long pause.
    usage: { NSSpeechRecognitionUsageDescription: turn what you say into text, NSMicrophoneUsageDescription: hear you }
    entitlements: [com.apple.security.device.audio-input]
  speechSynthesis:
    framework: AVFoundation
    symbols: [AVSpeechSynthesizer]
    risk: low
    lesson: Keep the synthesizer in a property, and listen to each language on a real device.
  geolocation:
    framework: CoreLocation
    symbols: [CLLocationManager, CLLocationUpdate]
    risk: medium
    lesson: Design for a user who refuses, and for a rough position.
    usage: { NSLocationWhenInUseUsageDescription: find where you are }
    entitlements: [com.apple.security.personal-information.location]
  mediaDevices:
    framework: AVFoundation
    symbols: [AVCaptureSession, AVAudioRecorder, AVAudioEngine]
    risk: high
    lesson: Record on a real device, and check that the server takes the format that it makes.
    usage: { NSCameraUsageDescription: use the camera, NSMicrophoneUsageDescription: hear you }
    entitlements: [com.apple.security.device.camera, com.apple.security.device.audio-input]
  localStorage:
    framework: Foundation
    symbols: [UserDefaults, AppStorage]
    risk: low
    lesson: Settings go in UserDefaults, and tokens in the Keychain. What is in a user's browser does not come along.
  WebSocket:
    framework: Foundation
    symbols: [URLSessionWebSocketTask, webSocketTask]
    risk: medium
    lesson: Reconnect on returning to the screen. A Socket.IO server needs a Socket.IO client.
  Notification:
    framework: UserNotifications
    symbols: [UNUserNotificationCenter]
    risk: medium
    lesson: Ask for permission when its use is plain. Plan for each user to subscribe again.
  clipboard:
    framework: SwiftUI
    symbols: [UIPasteboard, NSPasteboard, PasteButton, ShareLink]
    risk: low
    lesson: Try copying and pasting on each platform.
  canvas:
    framework: SwiftUI
    symbols: [Canvas, CGContext, PKCanvasView]
    risk: medium
    lesson: Find out first whether the web app reads or exports pixels, and try that part before the drawing.
  IntersectionObserver:
    framework: SwiftUI
    symbols: [onAppear, onScrollVisibilityChange]
    risk: low
    lesson: If it counts what users have seen, check on a device when the callback runs.
