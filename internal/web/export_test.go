package web

var Routes, LimitEachVisitor = routes, limitEachVisitor
