from django.http import Http404, HttpRequest, HttpResponse


def rounds(request: HttpRequest, code: str, number: str = "") -> HttpResponse:
    raise Http404


round_page = record = standings = rounds
