import { test } from "vitest";
import { expectRoutes } from "./app.ts";

const site = (middleware, code = "") => ({
  "manage.py": "",
  "shop/__init__.py": "",
  "shop/settings.py": `ROOT_URLCONF = "shop.urls"\nLOGIN_URL = "/enter/"\nMIDDLEWARE = ["${middleware}"]\n`,
  "shop/middleware.py": `from django.conf import settings
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
${code}`,
  "shop/urls.py": `from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.urls import path
from django.utils.decorators import method_decorator
from django.views import View
def orders(request): return HttpResponse("")
@login_not_required
def enter(request): return HttpResponse("")
@method_decorator(login_not_required, name="dispatch")
class About(View):
    def get(self, request): return HttpResponse("")
urlpatterns = [path("orders/", orders, name="orders"), path("enter/", enter, name="login"), path("about/", About.as_view(), name="about")]
`,
});

test.each([
  ["Django's own", "django.contrib.auth.middleware.LoginRequiredMiddleware", ""],
  [
    "a class",
    "shop.middleware.Check",
    `class Check:
    def __init__(self, get_response):
        self.get_response = get_response
        self.open = [reverse("about"), settings.LOGIN_URL]
    def __call__(self, request):
        if not request.user.is_authenticated and request.path not in self.open:
            return redirect(settings.LOGIN_URL)
        return self.get_response(request)`,
  ],
  [
    "a function",
    "shop.middleware.check",
    `def check(get_response):
    def middleware(request):
        if request.path_info.startswith(("/enter", "/about")) or request.user.is_authenticated:
            return get_response(request)
        return redirect("login")
    return middleware`,
  ],
  [
    "a mixin",
    "shop.middleware.Check",
    `class Check(MiddlewareMixin):
    def process_view(self, request, view, args, kwargs):
        if request.resolver_match.url_name in ("login", "about"):
            return None
        if not request.session.get("user_id"):
            return redirect("login")`,
  ],
])("middleware that asks for a login guards all but what it spares: %s", (_, name, code) =>
  expectRoutes(site(name, code), ["GET /orders/!", "GET /enter/", "GET /about/"]),
);

test("middleware that only looks at the user guards nothing", () =>
  expectRoutes(
    site(
      "shop.middleware.Seen",
      `class Seen(MiddlewareMixin):
    def process_request(self, request):
        if request.user.is_authenticated:
            request.user.save()`,
    ),
    ["GET /orders/", "GET /enter/", "GET /about/"],
  ));
