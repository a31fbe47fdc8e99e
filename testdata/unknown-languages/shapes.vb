' Works out the area of a shape.
Function Area(kind, size)
    Select Case kind
        Case 1
            Area = size * size
        Case Else
            Area = 0
    End Select
End Function
Sub Show()
    Dim n
    Do While n < 3
        If n = 1 Then Exit Do
        If n = 2 Then
            n = Area(n, 2)
        Else
            n = n + 1
        End If
    Loop
End Sub
