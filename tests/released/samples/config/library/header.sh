greeting=header
